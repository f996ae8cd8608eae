prefix: rangegen
