# The rules as the author's worked example plays them: a knock-down can be followed by a pin at once.
immediatePin: true
