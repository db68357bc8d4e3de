# Machine-translated.
purse = { $count ->
    [0] Кошелёк пуст
    [one] У вас { $count } монета
    [few] У вас { $count } монеты
   *[many] У вас { $count } монет
}
