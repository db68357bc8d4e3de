# Machine-translated.

language-name = Русский (машинный перевод)
above-the-clouds = Над облаками
sunset = Закат
mist = Туман поднимается!
twilight = Сумерки
outer-space = Открытый космос
among-the-stars = Среди звёзд
beyond = Неведомая даль
record = Выше, чем прежде!
best = Рекорд
hint = Рулите стрелками или пальцем
metres = { $count } м
height = Высота
climbed = { $count ->
    [one] { $count } метр
    [few] { $count } метра
   *[many] { $count } метров
}
coins = Монеты
steer-left = Влево
steer-right = Вправо
climb = Поднимайтесь
climb-help = Лис прыгает сам. Рулите стрелками или ведите пальцем. Уйдёте за один край — появитесь с другого.
collect = Собирайте
collect-help = Монета стоит десять очков. Амулет даёт пузырь, который выдержит один удар, а ракета пронесёт мимо всего.
beware = Берегитесь
beware-help = На ос можно прыгать сверху, а на мины и шипы нельзя. Треснувший уступ выдержит один прыжок.
makers = Код, графика и музыка
project = Проект Dacapo
translations = Переводы
by-machine = Машинный перевод
