from labels import reply_label

assert reply_label(2) == "2 replies"
assert reply_label(1) == "1 reply", reply_label(1)
