"""The panels that luma.oled drives, by its names for their controllers."""

Size = tuple[int, int]  # Width and height, in pixels.
SMALLEST: Size = 128, 64

# The sizes of glass that each controller comes with, the commonest first.
PANELS: dict[str, tuple[Size, ...]] = {
    "ch1115": (SMALLEST,),
    "sh1106": (SMALLEST, (128, 128)),
    "sh1107": (SMALLEST, (128, 80), (128, 128)),
    "ssd1305": (SMALLEST,),
    "ssd1306": (SMALLEST,),
    "ssd1309": (SMALLEST,),
    "ssd1315": (SMALLEST,),
    "ssd1322": ((256, 64), SMALLEST),
    "ssd1322_nhd": (SMALLEST,),
    "ssd1325": (SMALLEST,),
    "ssd1327": ((128, 128),),
    "ssd1351": ((128, 128), (128, 96)),
    "ssd1362": ((256, 64),),
    "ssd1363": ((256, 128),),
}
TOO_SMALL: dict[str, Size] = {
    "ssd1316": (128, 32),
    "ssd1331": (96, 64),
    "winstar_weh": (80, 16),
    "ws0010": (100, 16),
}
