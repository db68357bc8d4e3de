# Machine-translated.

language-name = Español (traducción automática)
above-the-clouds = Sobre las nubes
sunset = Atardecer
mist = ¡Sube la niebla!
twilight = Crepúsculo
outer-space = Espacio exterior
among-the-stars = Entre las estrellas
beyond = El más allá
record = ¡Más alto que nunca!
best = Récord
hint = Usa las flechas, o mantén y arrastra
metres = { $count } m
height = Altura
climbed = { $count ->
    [one] { $count } metro
   *[other] { $count } metros
}
coins = Monedas
steer-left = Ir a la izquierda
steer-right = Ir a la derecha
climb = Sube
climb-help = El zorro rebota solo. Usa las flechas, o mantén y arrastra. Si sales por un lado, vuelves por el otro.
collect = Recoge
collect-help = Cada moneda vale diez puntos. Un amuleto te da una burbuja que aguanta un golpe, y un cohete te libra de todo.
beware = Cuidado
beware-help = Puedes pisar las avispas, pero no las minas ni las espinas. Las repisas agrietadas aguantan un solo rebote.
makers = Código, arte y música
project = El proyecto Dacapo
translations = Traducciones
by-machine = Traducción automática
