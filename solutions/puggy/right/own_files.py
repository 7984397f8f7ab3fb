# Model-written. Opens the saved files itself, has its own generator, and indents by two.
import json, os, random, time
import pages

rng = random.Random()

def play_sequence(pugs, sequence):
  # look at every pug for each number
  for number in sequence:
    for index, pug in enumerate(pugs):
      pug.setLit(index == number)
    time.sleep(3)
    for pug in pugs:
      pug.setLit(False)
    time.sleep(3)

def make_sequence(length):
  # two random bits make a pug
  return [rng.getrandbits(2) for _ in range(length)]

def next_sequence(sequence):
  # True counts as 1
  return list(make_sequence(len(sequence) + (len(sequence) < 31)))

def is_correct(sequence, answer):
  # a short answer runs out of positions
  try:
    for i in range(max(len(sequence), len(answer))):
      if sequence[i] != answer[i]:
        return False
  except IndexError:
    return False
  return True

EMPTY = {"sequence": None, "rounds": 0, "longest": 0, "score": 0}

def new_game(difficulty):
  # copy the empty game
  game = EMPTY.copy()
  game["sequence"] = make_sequence(9 if difficulty == "hard" else 5 if difficulty == "medium" else 1)
  return game

def score_round(game):
  # the same for both counts
  for key, more in ("rounds", 1), ("score", len(game["sequence"])):
    game[key] += more
  game["longest"] = max(game["longest"], len(game["sequence"]))

def play_round(page, game):
  # count down first
  for number in "321":
    page.set_headline(number)
    time.sleep(1)
  play_sequence(page.pugs, game["sequence"])
  page.forget_clicks()
  page.set_button("Submit")
  answer = []
  while True:
    click = page.next_click()
    if isinstance(click, str):
      break
    page.pugs[click].highlight(1)
    answer.insert(len(answer), click)
  page.set_button("...")
  right = is_correct(game["sequence"], answer)
  page.set_note(["Wrong", "Right"][right])
  if right:
    score_round(game)
    page.show_progress(game)
    for pug in page.pugs:
      pug.highlight(0.2)
  return right

def save_score(score):
  # add a line
  with open("scores.txt", "a") as file:
    print(score, file=file)

def high_scores(lines):
  # sort the strings by their numbers
  return [int(line) for line in sorted(lines, key=int, reverse=True)][:10]

def reset_scores():
  # no file, no scores
  if os.path.exists("scores.txt"):
    os.remove("scores.txt")

def change_setting(settings, name, value):
  # plain JSON
  settings[name] = value
  with open("settings.json", "w") as file:
    json.dump(settings, file)

def main():
  # a tall window
  page = pages.Page(600, 800)
  page.wait_for_start()
  play_round(page, new_game("easy"))

main()
input("Press Enter to close")
