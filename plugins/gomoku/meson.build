plugin_sources += {
  'gomoku': files(
    'ai/engine.c',
    'ai/patterns.c',
    'ai/search.c',
    'ai/threats.c',
    'ai/vcf.c',
    'board.c',
    'field.c',
    'formats/formats.c',
    'formats/lib.c',
    'formats/moves.c',
    'formats/pos.c',
    'formats/psq.c',
    'formats/rif.c',
    'formats/sav.c',
    'guide.c',
    'notation.c',
    'plugin.c',
    'renju.c',
    'rules.c',
  ),
}

mime_types += [
  'application/x-gomoku-psq',
  'application/x-gomoku-renlib',
  'application/x-gomoku-rif',
  'application/x-gomoku-yixin',
]
