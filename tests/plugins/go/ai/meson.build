tests = {
  'test-go-arena': {'sources': files('../../../../plugins/go/study/solver/arena.c'), 'uses': go_engine},
  'test-go-katago': {'uses': go_engine},
  'test-go-network': {'uses': go_engine},
  'test-go-play': {},
}
