# ABASHI, Herb Bowers's dice game of 1988, in the ts2068 project's own edition.
# After a change, make the tape again:
#   ts2068 tokenize tapes/abashi.bas -o tapes/abashi.tap --line 1
#
# A jump costs time for every line above its target, so the busiest routines come first.
# A held die clicks, so that no roll is short enough for a double tap to pass as two moves.

   1 REM ABASHI by Herb Bowers. This edition by the ts2068 project
   2 GO TO 5000

 100 REM Wait for a key: k$, in capitals. The ROM keeps it, so no tap is lost
 110 IF NOT PEEK lastkey THEN GO TO 110
 120 LET k$=CHR$ PEEK lastkey: POKE lastkey,0
 130 IF k$>="a" AND k$<="z" THEN LET k$=CHR$ (CODE k$-32)
 140 RETURN

 200 REM Throw the dice that are not held. Each tumbles through five faces
 210 FOR i=1 TO 5
 220 IF h(i) THEN BEEP .004,0: GO TO 280
 230 LET row=4*i-2
 240 FOR j=1 TO 5: LET face=1+INT (6*RND)
 250 PRINT AT row,27;a$(face);AT row+1,27;b$(face);AT row+2,27;c$(face)
 260 BEEP .004,12+2*face: NEXT j
 270 LET d(i)=face: BEEP .04,2*i
 280 NEXT i

 300 REM Release every die
 310 DIM h(5): LET held=0
 320 FOR i=1 TO 5: PRINT AT 4*i-1,31;CHR$ (48+i): NEXT i
 330 RETURN

 400 REM Empty the two prompt rows, and forget keys pressed before now
 410 INPUT "": POKE lastkey,0: RETURN

 500 REM Wait for ENTER
 510 PRINT #0;AT 1,0;p$;
 520 GO SUB 100: IF k$<>e$ THEN GO TO 520
 530 RETURN

1000 REM Player p rolls up to three times
1010 PRINT BRIGHT 1;AT 0,0;"Round ";t;TAB 13;AT 0,15; FLASH p=1;"#1";AT 0,21; FLASH p=2;"#2"
1020 FOR r=1 TO 3
1030 POKE lastkey,0: PRINT BRIGHT 1;AT 0,26;"Roll ";r
1040 IF r=1 THEN PRINT #0;AT 0,0;"Player #";p;", it is your turn";AT 1,0;"R=Roll";: BEEP .03,12
1050 IF r>1 THEN PRINT #0;AT 0,0;"1-5=Hold a die   0=Release all";AT 1,0;"R=Roll           T=Take a score";
1060 GO SUB 100: IF k$="R" THEN GO TO 1120
1070 IF r=1 THEN GO TO 1060
1080 IF k$="T" AND NOT held THEN GO TO 400
1085 IF k$="T" THEN PRINT #0;AT 1,8; FLASH 1;"First 0,";: BEEP .1,-12
1090 IF k$="0" THEN GO SUB 300: GO TO 1050
1100 IF k$>="1" AND k$<="5" THEN LET i=CODE k$-48: LET h(i)=1: LET held=1: PRINT AT 4*i-1,31; PAPER 6; BRIGHT 1; FLASH 1;k$: BEEP .01,24
1110 GO TO 1060
1120 GO SUB 400: GO SUB 200
1130 NEXT r
1140 POKE lastkey,0: PRINT #0;AT 0,0;"Third Roll!"'p$;
1150 GO SUB 520: GO TO 400

1500 REM Choose an empty box with the cursor: its line of the card, in box
1510 PRINT #0;AT 0,0;"SPACE to choose a box";AT 1,0;"ENTER to Register Score";
1520 LET box=0
1530 GO SUB 100
1540 IF k$=e$ AND box THEN IF NOT u(box,p) THEN GO TO 1610
1550 IF k$<>" " THEN GO TO 1530
1560 IF box THEN PRINT AT y(box),0;n$(box)
1570 LET box=box+1: IF box=upper THEN LET box=threekind
1580 IF box>chance THEN LET box=1
1590 PRINT AT y(box),0; PAPER 6; FLASH 1;n$(box): BEEP .01,12+box
1600 GO TO 1530
1610 PRINT AT y(box),0;n$(box): GO TO 400

2000 REM What the dice are worth in the box: points
2010 DIM c(6): LET sum=0: LET most=0: LET faces=0
2020 FOR i=1 TO 5
2030 LET face=d(i): LET sum=sum+face: LET c(face)=c(face)+1
2040 IF c(face)=1 THEN LET faces=faces+1
2050 IF c(face)>most THEN LET most=c(face)
2060 NEXT i
2070 LET again=most=5 AND s(abashi,p)=50: LET joker=again AND u(face,p)
2080 IF box<upper THEN LET points=box*c(box)
2090 IF box=threekind THEN LET points=sum AND most>=3
2100 IF box=fourkind THEN LET points=sum AND most>=4
2110 IF box=house THEN LET points=25 AND (most=3 AND faces=2 OR joker)
2120 IF box=lowrun THEN LET points=30 AND (faces=5 AND NOT c(6) OR joker)
2130 IF box=highrun THEN LET points=40 AND (faces=5 AND NOT c(1) OR joker)
2140 IF box=abashi THEN LET points=50 AND most=5
2150 IF box=chance THEN LET points=sum
2160 RETURN

2500 REM Fill the box, and bring the bonuses and totals up to date
2510 LET u(box,p)=1: LET n=box: LET gain=points: GO SUB 2800
2520 IF box<upper THEN LET n=upper: GO SUB 2800: LET n=upperagain: GO SUB 2800
2530 LET below=points AND box>upper
2540 IF s(upper,p)>=63 AND NOT s(bonus,p) THEN LET n=bonus: LET gain=35: GO SUB 2800: LET below=below+35
2550 IF again THEN LET n=extra: LET gain=100: GO SUB 2800: LET below=below+100
2560 LET n=lower: LET gain=below: GO SUB 2800
2570 LET n=grand: LET gain=below+(points AND box<upper): GO SUB 2800
2580 REM A filled box uses up one RND, so that a seed gives the same game as in 1988
2590 BEEP .06,(12 AND points)+RND
2600 RETURN

2800 REM Add gain to line n of the card. A total is blank while it is 0
2810 LET s(n,p)=s(n,p)+gain
2820 IF s(n,p) OR u(n,p) THEN LET t$=STR$ s(n,p): PRINT AT y(n),12+6*p-LEN t$; BRIGHT 8;t$
2830 RETURN

3000 REM A game. s() holds the scores and u() marks the boxes used; d() are the dice, h() those held
3010 DIM s(19,2): DIM u(19,2): DIM d(5)
3020 GO SUB 4000: GO SUB 300: RANDOMIZE
3030 FOR t=1 TO 13: FOR p=1 TO 2
3040 GO SUB 1000: GO SUB 1500: GO SUB 2000: GO SUB 2500
3050 NEXT p: NEXT t
3060 LET winner=1+(s(grand,2)>s(grand,1))
3070 FOR i=0 TO 3: BEEP .06,4*i-(i=2): NEXT i

3500 REM Game over
3510 GO SUB 400: PRINT #0;AT 0,0; FLASH 1;"#";winner;" is the winner"; FLASH 0;AT 1,0;"(P)lay again   (S)ave   (Q)uit";
3520 GO SUB 100
3530 IF k$="P" THEN GO TO 3000
3540 IF k$="S" THEN GO SUB 400: SAVE "abashi" LINE 1: GO TO 3500
3550 IF k$<>"Q" THEN GO TO 3520
3560 GO SUB 6000: GO SUB 6100: GO TO 9999

4000 REM Draw the empty card. The rules keep clear of the cells that hold text
4010 CLS : PRINT BRIGHT 1,,l$;
4020 PLOT 108,0: DRAW 0,175: PLOT 154,0: DRAW 0,175: PLOT 199,0: DRAW 0,175
4030 PLOT 0,107: DRAW 199,0: PLOT 0,27: DRAW 199,0
4040 FOR i=6 TO 134 STEP 32: PLOT 215,i: DRAW 25,0: DRAW 1,1: DRAW 0,25: DRAW -1,1: DRAW -25,0: DRAW -1,-1: DRAW 0,-25: NEXT i
4050 RETURN

5000 REM Start here: set up, show the title and the rules, then play
5010 BORDER 6: PAPER 7: INK 0: CLEAR
5015 REM The variables made first are found soonest
5020 LET face=0: LET row=0: LET j=0: LET lastkey=23560: LET e$=CHR$ 13
5025 LET p$="Press ENTER to Continue": GO SUB 6000
5030 REM The pip is graphic A, and a$(), b$() and c$() are the rows of each face
5040 RESTORE 5050: FOR i=0 TO 7: READ n: POKE USR "a"+i,n: NEXT i
5050 DATA 0,60,126,126,126,126,60,0
5060 DIM a$(6,3): DIM b$(6,3): DIM c$(6,3): FOR i=1 TO 6: READ a$(i),b$(i),c$(i): NEXT i
5065 DATA ""," \a","","  \a","","\a","  \a"," \a","\a"
5070 DATA "\a \a","","\a \a","\a \a"," \a","\a \a","\a \a","\a \a","\a \a"
5080 GO SUB 6100
5090 REM The lines of the card: n$() their names and y() their rows
5100 DIM n$(19,13): DIM y(19)
5110 FOR i=1 TO 19: READ n$(i): LET y(i)=i+(i>7)+(i>16): NEXT i
5120 DATA "Aces","Twos","Threes","Fours","Fives","Sixes","Total Upper"
5130 DATA "Bonus>=63","3 of a Kind","4 of a Kind","Full House","Low Straight","High Straight","ABASHI","Chance","ABASHI Bonus"
5140 DATA "Total Lower","Total Upper","Grand Total"
5150 READ upper,bonus,threekind,fourkind,house,lowrun,highrun,abashi,chance,extra,lower,upperagain,grand
5160 DATA 7,8,9,10,11,12,13,14,15,16,17,18,19
5162 REM l$ is all of those lines, with AT and BRIGHT codes, so that one PRINT draws them
5164 LET l$="": FOR i=1 TO 19: LET total=i=upper OR i>=lower
5166 LET l$=l$+CHR$ 22+CHR$ y(i)+CHR$ 0+CHR$ 19+CHR$ total+n$(i)+("            " AND total): NEXT i
5170 PAUSE 60: GO SUB 7000: GO TO 3000

6000 REM The top of the title
6010 CLS : PRINT AT 3,6;"The Ancient Game of";AT 5,12; INVERSE 1;" ABASHI "
6020 RETURN

6100 REM Its dice and credits
6110 FOR i=1 TO 5: PRINT AT 9,5*i-1;a$(i);AT 10,5*i-1;b$(i);AT 11,5*i-1;c$(i)
6120 PLOT 40*i-11,77: DRAW 29,0: DRAW 0,29: DRAW -29,0: DRAW 0,-29: NEXT i
6130 PRINT AT 15,2;"A game by Herb Bowers, 1988";AT 18,4;"This edition was written";AT 19,5;"by the ts2068 project"
6140 RETURN

7000 REM Three pages of rules
7010 CLS : PRINT INVERSE 1;" TAKING A TURN ";TAB 28;"1/3 "
7020 PRINT '"Two players share the keyboard"'"for 13 rounds. On your turn you"'"roll five dice up to three"'"times, then fill one empty box."
7030 PRINT '"R      rolls the dice"''"1 to 5 hold a die for one roll"''"0      releases them all"''"T      stops rolling early, if"'"       no die is held"
7040 PRINT '"SPACE  moves to the next box"''"ENTER  fills it, with 0 if the"'"       dice do not fit";
7050 POKE lastkey,0: GO SUB 500
7060 CLS : PRINT INVERSE 1;" THE BOXES ";TAB 28;"2/3 "
7070 PRINT '"Aces to Sixes  Add up that face"''"3 of a Kind    Add up all five,"'"4 of a Kind    if so many match"
7080 PRINT '"Full House     25 for 3+2 alike"''"Low Straight   30 for 1-2-3-4-5"'"High Straight  40 for 2-3-4-5-6"
7090 PRINT '"ABASHI         50 for five alike"''"Chance         Add up all five"
7100 GO SUB 500
7110 CLS : PRINT INVERSE 1;" BONUSES ";TAB 28;"3/3 "
7120 PRINT '"63 in the top six boxes earns 35"
7130 PRINT '"Once you have the 50 for ABASHI,"'"every further five alike earns"'"100, wherever you put it."
7140 PRINT '"If your top box for that face is"'"already used, it is a joker too:"'"Full House and either Straight"'"then pay in full."
7150 PRINT '"The higher Grand Total wins."'"A tie goes to #1."
7160 GO TO 500
