above-the-clouds = Above the clouds
sunset = Sunset
mist = The mist is rising!
twilight = Twilight
outer-space = Outer space
among-the-stars = Among the stars
beyond = The great beyond
record = Higher than ever!
best = Best
hint = Steer with the arrows, or hold and drag
metres = { $count } m
height = Height
climbed = { $count ->
    [one] { $count } metre
   *[other] { $count } metres
}
coins = Coins
steer-left = Steer left
steer-right = Steer right
climb = Climb
climb-help = The fox bounces by itself. Steer with the arrows, or hold and drag. Leave by one side and you come back by the other.
collect = Collect
collect-help = Coins are worth ten points. A charm gives you a bubble that takes one hit, and a rocket flies you past everything.
beware = Beware
beware-help = Wasps can be stomped from above, but mines and thorns can't. Cracked ledges hold for one bounce.
makers = Code, art and music
project = The Dacapo project
translations = Translations
by-machine = Machine-translated
