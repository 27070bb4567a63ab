' @title Data on tape
' PRINT# records the variables on the cassette, and INPUT# reads them back,
' also in another program. CLEAR sets every variable to 0 in between.

10 INPUT "A NUMBER? ";A
20 PRINT#"KEPT"
30 CLEAR
40 PAUSE "NOW A IS ";A
50 INPUT#"KEPT"
60 PRINT "FROM TAPE: ";A
