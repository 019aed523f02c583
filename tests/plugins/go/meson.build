tests = {
  'test-go-count': {'uses': go_engine},
  'test-go-formats': {},
  'test-go-goals': {},
  'test-go-gtp-client': {},
  'test-go-gtp-server': {'threaded': true},
  'test-go-rules': {},
}
