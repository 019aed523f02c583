# A game being played or edited.
uses = [core_player]
sources = files(
  'qp-edit.c',
  'qp-match-advice.c',
  'qp-match-clock.c',
  'qp-match-end.c',
  'qp-match-remote.c',
  'qp-match-travel.c',
  'qp-match.c',
)
