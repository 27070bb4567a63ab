' @title Mardock blackjack
' @summary Type a bet, then H hit, S stay, D double, P split, R surrender or E even money.
' One deck of 52. You have 1000: type a bet, then a letter to play.
'   H hit     D double down    R surrender, for half the bet
'   S stay    P split a pair   E even money, when you hold 21
' The dealer stands on 17. A win with 21 pays 1.5 times, and with just
' the ace and jack of spades, 11 times. Enter alone repeats your bet.
' A bet of 0 or over your money, or a play that is not open to you now,
' is asked for again.
' The rules are those played in Tow Ubukata's novel Mardock Scramble.
' @random U
' @show M X
' @odds These are the odds of our rebuilt rules: the original's are not known.
' @score M
' @answer BET=1
' @answer HIT=S|H|D|P|R|E
' @by best total, soft: Y>T, first two cards: NW=2, pair: (NW=2)*(F=R), dealer shows
' @cell A rank or answer
' @cell B dealer shows
' @cell C whose hand
' @cell D stake
' @cell E suit name
' @cell F first rank
' @cell G second card
' @cell H a hand stands
' @cell I cards used
' @cell J on the table
' @cell K card, 0 to 51
' @cell L suit's cell
' @cell M money
' @cell N cards in hand
' @cell O up card
' @cell P hole card
' @cell Q aces
' @cell R rank
' @cell S hand
' @cell T hard total
' @cell U generator
' @cell V bit test
' @cell W hands
' @cell X bet
' @cell Y best total
' @cell A(27) spades
' @cell A(28) hearts
' @cell A(29) clubs
' @cell A(30) diamonds
' @cell A(31) hand 1
' @cell A(32) hand 2
' @cell A(33) hand 3
' @cell A(34) hand 4

' Memory is tight, so line numbers stay below 100: each digit of a GOTO is a step.
' For the same reason line 64 leaves out its closing brackets, as the machine allows.
' With all 52 cards counted as used, the first draw shuffles.
10 "A"PAUSE "MARDOCK":FOR Z=27 TO 30:A(Z)=0:NEXT Z:M=[E]3,I=52,U=[SQR]ABS U
' @round
12 PAUSE USING;"MONEY ";M:IF M=0 PRINT "GAME OVER":END
14 INPUT "BET? ";X
16 IF (X<=0)+(X>M) GOTO 14
' Clear the table, take the stake, and deal two cards each, in turn.
18 FOR Z=27 TO 30:A(Z)=INT A(Z):NEXT Z:J=0,M=M-X,W=1,S=1,H=0:USING "###"
20 GOSUB 80:A(31)=K:GOSUB 80:O=K:GOSUB 80:G=K:GOSUB 80:P=K:GOSUB 91:B=Y
' Play hand S of W. Its first card waits in A(30+S); after a split it needs a second.
22 IF W>1 PAUSE "HAND";S:GOSUB 80:G=K
24 D=X,C$="YOU",K=A(30+S):GOSUB 92:F=R,K=G:GOSUB 93
26 IF Y>21 PAUSE "BUST":Z=-1:GOTO 52
' A doubled hand has had its card, but with 21 it may still take even money.
28 IF (D>X)*(Y<21) GOTO 48
30 PAUSE "YOU";Y;"  DEALER";B:A$="":INPUT "HIT? (H S D P R E) ";A$
32 IF A$="H" IF D=X GOSUB 90:GOTO 26
34 IF A$="S" GOTO 48
' Doubling and splitting need two cards, and the money for another bet.
36 Z=(N=2)*(M>=X):IF A$="D" IF Z LET M=M-X,D=2X:GOSUB 90:GOTO 26
38 IF A$="P" IF Z IF F=R LET M=M-X,W=W+1,A(30+W)=G:GOTO 22
' Only the two cards first dealt can be surrendered.
40 IF A$="R" IF NW=2 LET Z=-.5:GOTO 52
42 IF A$="E" IF Y=21 LET Z=1:GOTO 52
44 IF A$ PAUSE "NOT NOW"
46 GOTO 30
' The hand stands, and its cell takes the total: negative if doubled, and 21.5 for
' the ace and jack of spades, which are cards 0 and 10.
48 H=1:IF N=2 IF Y=21 IF A(30+S)+G=10 LET Y=21.5
50 A(30+S)=Y-2Y*(D>X):GOTO 54
' The hand is settled at once.
52 A(30+S)=0:GOSUB 70
54 IF S<W LET S=S+1:GOTO 22
' The dealer turns the hole card, and draws only if a hand still stands.
56 GOSUB 91:K=P:GOSUB 93
58 IF H IF Y<17 GOSUB 90:GOTO 58
60 FOR S=1 TO W:T=A(30+S),D=X+X*(T<0),T=ABS T:IF T=0 GOTO 68
62 IF W>1 PAUSE "HAND";S
64 Z=SGN(INT T-Y*(Y<22:IF Z IF T>20 LET Z=1.5+9.5*(T>21
66 GOSUB 70
68 NEXT S:GOTO 12
' Give back the stake D, and Z times as much with it.
70 Z=DZ,M=M+D+Z:USING:IF Z PAUSE "YOU WIN ";Z
72 IF Z=0 PAUSE "A TIE"
74 Z=-Z:IF Z PAUSE "YOU LOSE ";Z
76 USING "###":RETURN
' Draw a card K. Each suit's cell has a bit for every card used; its four decimals
' hold the same for the cards on the table, which are all that a shuffle leaves out.
80 IF I=52 PAUSE "SHUFFLE":I=J:FOR Z=27 TO 30:A(Z)=10001*(A(Z)-INT A(Z)):NEXT Z
82 U=821U+.2113249,U=U-INT U,K=INT 52U:GOSUB 88
84 Z=2^R/2,V=A(L)/2Z:IF V-INT V>=.5 GOTO 82
86 A(L)=A(L)+1.0001Z,I=I+1,J=J+1
' The rank R of card K, and the cell L of its suit.
88 L=INT(K/13),R=K-13L+1,L=L+27:RETURN
' Four ways in: a new card; the dealer's hand afresh; any hand afresh; card K.
90 GOSUB 80:GOTO 93
91 C$="DEALER",K=O
92 T=0,Q=0,N=0
93 GOSUB 88:N=N+1,T=T+R-(R-10)*(R>10),Q=Q+(R=1),Y=T+10*SGN Q*(T<12)
94 E$="SPADE":IF L>27 LET E$="HEART":IF L>28 LET E$="CLUB":IF L>29 LET E$="DIAMOND"
95 IF ABS(R-6)<5 PAUSE C$;R;" ";E$;"=";Y:RETURN
96 A$="A":IF R>1 LET A$="J":IF R>11 LET A$="Q":IF R>12 LET A$="K"
97 PAUSE C$;"  ";A$;" ";E$;"=";Y:RETURN
