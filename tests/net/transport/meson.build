tests = {
  'test-channel': {},
  'test-transport': {'sources': files('relay.c')},
}
