tests = {
  'test-go-engine': {'uses': go_engine},
}
