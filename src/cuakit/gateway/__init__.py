"""The proxy between an episode and its apps. Scripts can call the state API through it; pages cannot."""
