plugin_sources += {
  'go': files(
    'ai/engine.c',
    'ai/playout.c',
    'ai/priors.c',
    'ai/shapes.c',
    'ai/survey.c',
    'ai/tactics.c',
    'ai/tree.c',
    'board.c',
    'formats/formats.c',
    'formats/gib.c',
    'formats/ngf.c',
    'formats/ugf.c',
    'goban.c',
    'guide.c',
    'notation.c',
    'plugin.c',
    'rules.c',
    'scoring.c',
  ),
}

mime_types += [
  'application/x-go-sgf',
  'application/x-go-gib',
  'application/x-go-ngf',
  'application/x-go-ugf',
]
