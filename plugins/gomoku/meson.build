plugin_sources += {
  'gomoku': files(
    'ai/engine.c',
    'ai/patterns.c',
    'ai/search.c',
    'ai/threats.c',
    'ai/vcf.c',
    'board.c',
    'field.c',
    'notation.c',
    'plugin.c',
    'renju.c',
    'rules.c',
  ),
}
