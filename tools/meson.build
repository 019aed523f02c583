executable('mine-puzzles', 'mine-puzzles.c', dependencies: core, build_by_default: false)
