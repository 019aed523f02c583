tests = {
  'test-go-arena': {'uses': go_engine},
  'test-go-fate': {'uses': go_engine},
  'test-go-fight': {'uses': go_engine},
  'test-go-katago': {'uses': go_engine},
  'test-go-network': {'uses': go_engine},
  'test-go-play': {},
  'test-go-tree': {'uses': go_engine},
}
