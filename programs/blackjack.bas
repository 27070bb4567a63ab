' @title Blackjack, rebuilt after Tetsuo Sugiyama (1981)
' @summary Type a bet, then H for a card or S to stand. Rebuilt after a listing of 1981.
' You have 1000. Type a bet, then H for another card or S to stand.
' Get nearer to 21 than the dealer, who draws to 17. J, Q and K count
' 10, an ace 11 or 1. 21 in two cards pays 9 times. Five cards stand.
' Enter alone repeats your last bet, or shows the cards again. A bet
' of 0, or of more than you have, is asked for again.
'
' Not the original: only lines 600 to 690 are known word for word.
' Comments mark each stretch as QUOTED, REBUILT or OURS.
' @random U V
' @show W X
' @odds These are the odds of our rebuilt rules: the original's are not known.
' @score W
' @answer BET=1
' @answer HIT=H|S
' @by player total, player aces, up card
' @cell N blank
' @cell O up card
' @cell P card
' @cell Q card
' @cell R card
' @cell S card
' @cell T card
' @cell U seed
' @cell V seed
' @cell W money
' @cell X bet
' @cell Y drawn
' @cell Z pointer
' @cell A(27) answer
' @cell A(28) dealer aces
' @cell A(29) player aces
' @cell A(30) turn
' @cell A(31) dealer total
' @cell A(32) player total
' @cell A(33) dealer cards
' @cell A(34) player cards
' @cell A(35) ace pointer

' REBUILT from the description on the blog TOY VOX. Every text is ours.
10 "A"PAUSE "***** BLACKJACK *****"
20 GOSUB 700
' @round
40 FOR P=25 TO 34:A(P)=0:NEXT P
60 PAUSE "MONEY ";W
70 INPUT "YOUR BET? ";X
80 IF (X<=0)+(X>W) GOTO 70
90 P=14,Q=14,R=14,S=14,T=14
100 GOSUB 500
' OURS. That was the dealer's first card, in O. The player (turn 1) fills P..T.
110 A(30)=1:GOSUB 500
120 GOSUB 500
130 PAUSE "DEALER ";A$(O)
140 PAUSE USING "###";"YOU ";A$(P);N$;A$(Q);N$;A$(R);N$;A$(S);N$;A$(T);"=";A(32)
150 IF A(32)>21 PAUSE "YOU BUST":GOTO 330
160 IF (A(32)=21)+(A(34)=5) GOTO 210
170 A$(27)="":INPUT "HIT OR STAND (H/S)? ";A$(27)
180 IF A$(27)="H" GOSUB 500:GOTO 140
190 IF A$(27)="S" GOTO 210
200 GOTO 130
' OURS. The dealer (turn 0) takes over P..T, and draws only once to a blackjack.
210 A(30)=0,P=14,Q=14,R=14,S=14,T=14
220 GOSUB 500
230 PAUSE "DEALER ";A$(O);N$;A$(P);N$;A$(Q);N$;A$(R);N$;A$(S);N$;A$(T);"=";A(31)
240 Y=(A(32)=21)*(A(34)=2)
250 IF (Y=0)*(A(31)<17)*(A(33)<6) GOTO 220
' OURS. Who won? Y becomes what the bet is multiplied by.
260 IF Y*(A(31)<21) BEEP 3:PAUSE "BLACKJACK! 9 TIMES":Y=9:GOTO 310
270 IF A(31)>21 PAUSE "DEALER BUSTS":GOTO 300
280 IF A(31)=A(32) USING:PAUSE "A TIE":GOTO 40
290 IF A(31)>A(32) GOTO 330
300 Y=1
310 Y=XY,W=W+Y:PAUSE USING;"YOU WIN ";Y
320 GOTO 40
330 W=W-X:PAUSE USING;"YOU LOSE ";X
340 IF W GOTO 40
350 PRINT "NO MONEY LEFT. GAME OVER":END
' REBUILT: draw a card, 1 to 13. The formula of line 500 is OURS.
500 U=3621U+7,U=U-[E]5*INT(U/[E]5),V=997V+U,V=V-9973*INT(V/9973),Y=INT(V/700)
510 IF (Y<=0)+(Y>=14) GOTO 500
' REBUILT: count the card, and store it through the array into O..T.
520 Z=33+A(30):A(Z)=A(Z)+1
530 A(35)=28+A(30)
540 A((Z-19)+A(Z))=Y:Z=31+A(30)
' QUOTED word for word from Tetsuo Sugiyama's listing in Pokecom Library
' Series-1 (1981), by way of TOY VOX: add the card; over 21, an ace falls to 1.
600 IF Y=1 LET A(Z)=A(Z)+11:A(A(35))=A(A(35))+1:GOTO 630
610 IF Y>9 LET A(Z)=A(Z)+10:GOTO 630
620 A(Z)=A(Z)+Y
630 IF A(Z)<22 GOTO 690
640 IF A(Z-3)=0 GOTO 690
650 A(Z)=A(Z)-10:A(Z-3)=A(Z-3)-1:GOTO 630
690 RETURN
' REBUILT: the names of the cards and a blank, so that A$(14) shows nothing.
700 A$="A",B$="2",C$="3",D$="4",E$="5",F$="6",G$="7",H$="8"
710 I$="9",J$="10",K$="J",L$="Q",M$="K",N$=" ",W=[E]3
' OURS: whatever numbers earlier use left in U and V make a fit seed.
720 U=INT ABS U,V=INT ABS V,X=0:USING
' REBUILT.
790 RETURN
