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
    'goban.c',
    'notation.c',
    'plugin.c',
    'rules.c',
    'scoring.c',
  ),
}
