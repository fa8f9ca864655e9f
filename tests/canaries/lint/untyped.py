# A canary: strict typing must refuse a function without annotations.
def double(number):
    return 2 * number
