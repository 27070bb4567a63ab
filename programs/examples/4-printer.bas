' @title The printer
' Tick the Printer switch, and then run this. PRINT goes to the paper and
' does not wait. USING gives each number a fixed form.

10 PRINT "  N    ROOT"
20 FOR N=1 TO 5
30 R=[SQR]N
40 PRINT USING "###";N;USING "####.###";R
50 NEXT N
