executable(
  'go-compose',
  files('enclosures.c', 'fights.c', 'main.c', 'problem.c', 'puzzle-set.c', 'subject.c', 'write.c'),
  dependencies: go_engine,
  build_by_default: false,
)
