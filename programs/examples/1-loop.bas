' @title A loop
' FOR and NEXT repeat what lies between them. PAUSE shows a screen for a
' moment, and PRINT keeps it until you press ENTER. II means I times I.

10 FOR I=1 TO 5
20 S=II
30 PAUSE I;" SQUARED IS ";S
40 NEXT I
50 PRINT "DONE"
