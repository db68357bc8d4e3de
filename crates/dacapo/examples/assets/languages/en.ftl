purse = { $count ->
    [0] Your purse is empty
    [one] You have a coin
   *[other] You have { $count } coins
}
