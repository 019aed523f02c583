example = shared_module('reversi', 'reversi.c', name_prefix: '', dependencies: api)
example_dir = meson.current_build_dir()
