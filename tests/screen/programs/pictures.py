from graphics import *

win = GraphWin("Pictures", 200, 200)
picture = Image(Point(50, 50), 12, 9)
picture.draw(win)
for x in range(12):
    for y in range(8):
        picture.setPixel(x, y, color_rgb(x * 20, y * 30, 99))
    update()
picture.setPixel(0, 0, "red")
picture.setPixel(50, 50, "red")
for at, name in enumerate(["a.png", "b.gif", "c.ppm", "d.PNG"]):
    picture.save(name)
    again = Image(Point(20 * at, 120), name).draw(win)
    print(again, again.getPixel(3, 4), again.getPixel(0, 8), again.img.transparency_get(0, 8))
again.setPixel(1, 1, "#abc")
twin = picture.clone()
twin.setPixel(2, 2, "white")
twin.draw(win).move(40, 3)
for change in (
    "subsample(2)",
    "subsample(5, 2)",
    "subsample(-1, 1)",
    "subsample(-5, -2)",
    "zoom(2, 3)",
):
    other = picture.clone()
    other.img = eval("picture.img." + change)
    print(other.draw(win))
growing = tk.PhotoImage()
win.create_image(0, 0, image=growing, anchor="nw")
growing.put("{red green} {blue #123}", (1, 1))
growing.put([["red", "light blue"]], (3, 0, 8, 2))
growing.put("gold", to=(0, 3, 4, 5))
win.create_image(9, 9, image=tk.PhotoImage(file="a.png"))
open("photo.jpg", "wb").write(b"\xff\xd8\xff\xe0" + bytes(30))
for attempt in [
    lambda: Image(Point(0, 0), "missing.gif"),
    lambda: Image(Point(0, 0), "photo.jpg"),
    lambda: Image(Point(0, 0), 2.5, 2),
    lambda: picture.getPixel(12, 0),
    lambda: picture.getPixel(1.0, 0),
    lambda: picture.setPixel(-1, 0, "red"),
    lambda: picture.setPixel(1.5, 0, "red"),
    lambda: picture.setPixel(1, 0, "light blue"),
    lambda: picture.setPixel(1, 0, color_rgb(300, 0, 0)),
    lambda: picture.save("e.jpg"),
    lambda: picture.save("nowhere/e.gif"),
    lambda: picture.img.zoom(0),
]:
    try:
        attempt()
    except tk.TclError as error:
        print(error)
update()
