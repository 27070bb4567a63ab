' @title A DEF key
' In DEF mode, SHFT and a letter start the line with that label, and AREAD
' takes what is on the display. Run this and press ENTER. Then press MODE
' until DEF shows, type 100, and press SHFT and F.

10 PRINT "IN DEF MODE: 100 SHFT F":END
20 "F"AREAD C
30 F=C*9/5+32
40 PRINT C;" C IS ";F;" F"
