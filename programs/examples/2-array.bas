' @title The array is the alphabet
' There is one array, and it is only another way to name the variables:
' A(1) is A, A(2) is B, and A(26) is Z. This fills A to E without naming
' them. Press Step a few times, and watch the cells.

10 FOR Z=1 TO 5
20 A(Z)=10Z
30 NEXT Z
40 PRINT "C=";C;" E=";E
