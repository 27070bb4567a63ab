' @title Othello
' @summary For two. A move is row then column, such as 34; Enter alone shows the board.
' For two players; black starts. A move is two digits, row then column,
' such as 34. It must bracket opposing stones, and flips them all.
' 0 hands the turn over, and 99 resets the board.
' Enter alone shows the board, a row for each Enter. F4 shows it whole.
' @grid A(27) 8x8
' @cell B black stones
' @cell K column
' @cell M move
' @cell N flipped
' @cell P own colour
' @cell Q other colour
' @cell R row
' @cell S blank
' @cell U row step
' @cell V column step
' @cell W white stones
' @cell X probe row
' @cell Y probe column
' @cell Z square probed

10 "A"PAUSE "******* OTHELLO *******"
' The square in row X and column Y is A$(18+8X+Y), and holds ".", "B" or "W".
20 FOR Z=27 TO 90:A$(Z)=".":NEXT Z
30 A$(54)="W",A$(63)="W",A$(55)="B",A$(62)="B",B=2,W=2,P$="B",Q$="W",S$=" "
40 PAUSE USING "###";"B=";B;" W=";W
50 IF B+W=64 GOTO 400
' ENTER alone skips the GOTO after the INPUT, and falls through to the board.
60 IF P$="B" INPUT "BLACK TO MOVE? ";M:GOTO 120
70 IF P$="W" INPUT "WHITE TO MOVE? ";M:GOTO 120
' Each row is copied into C$..J$, so that one PRINT can show it.
80 PAUSE "    1 2 3 4 5 6 7 8"
90 FOR X=1 TO 8:FOR Y=1 TO 8:A$(Y+2)=A$(18+8X+Y):NEXT Y
100 PRINT X;S$;C$;S$;D$;S$;E$;S$;F$;S$;G$;S$;H$;S$;I$;S$;J$
110 NEXT X:GOTO 60
120 IF M=0 GOSUB 350:GOTO 60
130 IF M=99 GOTO 20
' The square must be on the board, and empty.
140 R=INT(M/10),K=M-10R,N=0,X=R,Y=K:GOSUB 300
150 IF M=INT M IF Z$="." GOTO 170
160 BEEP 1:PAUSE "ILLEGAL: TRY AGAIN":GOTO 60
' In each direction, walk over the other colour...
170 FOR U=-1 TO 1:FOR V=-1 TO 1:X=R,Y=K
180 X=X+U,Y=Y+V:GOSUB 300:IF Z$=Q$ GOTO 180
' ...and if a stone of one's own ends the run, flip on the way back.
190 IF Z$=P$ LET X=X-U,Y=Y-V:IF (X<>R)+(Y<>K) LET A$(18+8X+Y)=P$,N=N+1:GOTO 190
200 NEXT V:NEXT U:IF N=0 GOTO 160
210 A$(18+8R+K)=P$
220 IF P$="B" LET B=B+N+1,W=W-N
230 IF P$="W" LET W=W+N+1,B=B-N
240 GOSUB 350:GOTO 40
' Z$ becomes the square at X and Y, or nothing if that is off the board.
300 Z$="":IF (X>0)*(X<9)*(Y>0)*(Y<9) LET Z$=A$(18+8X+Y)
310 RETURN
' The turn passes.
350 Z$=P$,P$=Q$,Q$=Z$:RETURN
' The board is full.
400 BEEP 3:IF B>W PRINT "BLACK WINS";B;" TO";W
410 IF W>B PRINT "WHITE WINS";W;" TO";B
420 IF B=W PRINT "A DRAW"
430 END
