' @title Othello
' @summary For two. A move is row then column, such as 34; Enter alone shows the board.
' For two players; black starts. Click a square, or type two digits,
' row then column, such as 34. A move must bracket opposing stones, and
' flips them all. If you have no such move you must pass: type 0.
' 99 resets the board, and Enter alone shows it on the display.
' The game ends when neither side can move.
' @grid A(27) 8x8
' @stones B W
' @click
' @show B W
' @cell B black stones
' @cell K column
' @cell L first tried
' @cell M move
' @cell N flipped
' @cell P own colour
' @cell Q other colour
' @cell R row
' @cell S blank
' @cell T square tried
' @cell U row step
' @cell V column step
' @cell W white stones
' @cell X probe row
' @cell Y probe column
' @cell Z square probed

10 "A"PAUSE "******* OTHELLO *******"
' The program fills the machine, so two lines leave off their last quote or bracket.
' The square in row X and column Y is A$(18+8X+Y), and holds ".", "B" or "W".
20 FOR Z=27 TO 90:A$(Z)=".":NEXT Z
30 P$="B",Q$="W",A$(54)=Q$,A$(63)=Q$,A$(55)=P$,A$(62)=P$,B=2,W=2,T=45,S$=" "
40 PAUSE USING "###";"B=";B;" W=";W:L=T,M=0,N=0
' Can either side move? The search starts at the square that last showed so.
50 IF A$(T)="." LET R=INT(T/8-2.3),K=T-8R-18:GOSUB 340:GOSUB 340:IF N GOTO 60
52 T=T+1-64*(T=90):IF T<>L GOTO 50
' Neither can.
54 BEEP 3:IF B>W PRINT "BLACK WINS";B;" TO";W
55 IF W>B PRINT "WHITE WINS";W;" TO";B
56 IF B=W PRINT "A DRAW
57 END
' ENTER alone skips the GOTO after the INPUT, and falls through to the board.
60 IF P$="B" INPUT "BLACK TO MOVE? ";M:GOTO 120
70 IF P$="W" INPUT "WHITE TO MOVE? ";M:GOTO 120
' Each row is copied into C$..J$, so that one PRINT can show it.
80 PAUSE "    1 2 3 4 5 6 7 8":FOR X=1 TO 8:FOR Y=1 TO 8:A$(Y+2)=A$(18+8X+Y):NEXT Y
100 PRINT X;S$;C$;S$;D$;S$;E$;S$;F$;S$;G$;S$;H$;S$;I$;S$;J$:NEXT X:GOTO 60
120 IF M=0 GOSUB 350:GOTO 60
130 IF M=99 GOTO 20
' The square must be on the board, and empty.
140 R=INT(M/10),K=M-10R,N=0,X=R,Y=K:GOSUB 300:IF M=INT M IF Z$="." GOSUB 170:IF N GOTO 210
160 BEEP 1:PAUSE "ILLEGAL: TRY AGAIN":GOTO 60
' In each direction, walk over the other colour...
170 FOR U=-1 TO 1:FOR V=-1 TO 1:X=R,Y=K
180 X=X+U,Y=Y+V:GOSUB 300:IF Z$=Q$ GOTO 180
' ...and if a stone of one's own ends the run, count them on the way back,
' and flip them unless this is only the search, in which M is 0.
190 IF Z$=P$ LET X=X-U,Y=Y-V:IF 8X+Y<>8R+K LET N=N+1:IF M LET A$(18+8X+Y)=P$:GOTO 190
200 NEXT V:NEXT U:RETURN
210 A$(18+8R+K)=P$:IF P$="B" LET B=B+N+1,W=W-N
230 IF P$="W" LET W=W+N+1,B=B-N
240 GOSUB 350:GOTO 40
' Z$ becomes the square at X and Y, or nothing if that is off the board.
300 Z$="":IF X*(9-X) IF Y*(9-Y) LET Z$=A$(18+8X+Y
310 RETURN
' Tries one side's move, and goes on to pass the turn.
340 GOSUB 170
350 Z$=P$,P$=Q$,Q$=Z$:RETURN
