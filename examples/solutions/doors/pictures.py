def doors(student):
    run = student.start_program()
    for _ in range(2):
        run.click((220, 70), wait=1)
    return run
