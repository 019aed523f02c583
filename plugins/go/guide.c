#include "guide.h"

#include <glib/gi18n-lib.h>

static const QpTopic topics[] = {
  { N_ ("The game"),
    N_ (
      "Black and White take turns to put a stone on an empty point. Black begins. Stones never move. "
      "The side that surrounds more of the board wins."),
    "(;GM[1]SZ[9];B[gc];W[cg];B[gg];W[cc];B[ed];W[de])" },
  { N_ ("Liberties"),
    N_ (
      "Stones of one colour that touch along a line form a chain. The empty points next to a chain are its "
      "liberties. Here the single stone has four, and the chain on the edge has five."),
    "(;GM[1]SZ[7]AB[cc][dg][eg][fg])", "C6 B5 D5 C4 C1 D2 E2 F2 G1" },
  { N_ ("Capture"),
    N_ (
      "A chain that loses its last liberty is taken off the board. These two white stones are in atari: "
      "Black captures them by playing on the dot."),
    "(;GM[1]SZ[7]AB[bd][cc][dc][ce][de]AW[cd][dd][fb]PL[B])", "E4" },
  { N_ ("No suicide"),
    N_ ("You may not leave your own chain without a liberty, so Black cannot play on the cross. "
        "Black can play on the dot, because that move captures first."),
    "(;GM[1]SZ[7]AB[eg][ff][ge]AW[ba][ab][fg][gf]PL[B])", "G1", "A7" },
  { N_ ("Ko"),
    N_ (
      "Black has just captured one stone. White may not take back at once, which would repeat the position, "
      "but must first play somewhere else."),
    "(;GM[1]SZ[7]AB[bd][cc][ce]AW[cd][dc][de][ed];B[dd])", NULL, "C4" },
  { N_ ("Two eyes"),
    N_ (
      "The white group has two separate eyes. Black can play in neither, so it can never be captured. "
      "A surrounded group that cannot make two eyes is dead."),
    "(;GM[1]SZ[7]AW[af][bf][cf][df][bg][dg]AB[ae][be][ce][de][ee][ef][eg]PL[B])", NULL, "A1 C1" },
  { N_ ("Counting"),
    N_ (
      "When both sides pass, dead stones are removed and the game is counted. Chinese rules count stones and "
      "surrounded points; Japanese rules count surrounded points and prisoners. White adds the komi, which makes "
      "up for moving second."),
    "(;GM[1]SZ[7]AB[da][db][dc][cc][cd][ce][cf][cg]AW[ea][eb][ec][ed][dd][de][df][dg];B[];W[])" },
  { N_ ("Handicap"),
    N_ (
      "A weaker player takes Black and starts with up to nine stones on the star points. White then moves first."),
    "(;GM[1]SZ[9]HA[4]AB[cc][gc][cg][gg]PL[W])" },
  { N_ ("Other rules"),
    N_ (
      "American, New Zealand and Tromp-Taylor rules count as the Chinese do. Under American rules a "
      "pass costs a prisoner, and White passes last. The other two allow the suicide of two stones "
      "or more, as Black can play on the dot."),
    "(;GM[1]SZ[7]RU[NZ]AB[ag][ee]AW[af][bf][cg]PL[B])", "B1" },
  { NULL },
};

const QpGuide go_guide = { sizeof (QpGuide), topics };
