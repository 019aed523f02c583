plugin_sources += {
  'xiangqi': files(
    'ai/engine.c',
    'ai/evaluate.c',
    'ai/order.c',
    'ai/search.c',
    'board.c',
    'fen.c',
    'glyphs.c',
    'movegen.c',
    'notation.c',
    'pictures.c',
    'pieces.c',
    'plugin.c',
    'position.c',
    'rules.c',
  ),
}
