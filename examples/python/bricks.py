"""Breaks bricks with a ball, with an effect on each event of the game. The mouse moves the bat.

usage: python bricks.py [--demo FRAMES PICTURE.png]
"""

import sys

import pygame

import mote
import mote.pygame

WIDTH, HEIGHT = 800, 600
COLORS = [(255, 96, 80), (255, 190, 60), (90, 220, 130), (80, 170, 255)]

HIT = mote.built_in("hit-spark")
MISS = mote.built_in("explosion")
TAIL = mote.parse("""
[[emitter]]
rate_per_pixel = 0.6
lifetime = [0.2, 0.5]
speed = [0, 30]
spread = 180
size = 22
size_over_life = [1, 0]
color_over_life = ["#80e0ff", "#2040ff00"]
draw = "glow"
blend = "add"
""")
# A shard that lands on the bat is worth a point.
SHARDS = mote.parse("""
params.main = "white"
[[emitter]]
shape = { type = "rect", size = [70, 20] }
burst = 30
lifetime = 4
speed = [20, 160]
spread = 180
gravity = [0, 500]
size = [5, 11]
spin = [-400, 400]
sprite = "shard"
color = "$main"
report = "collision"
""")


class Game:
    def __init__(self) -> None:
        self.world = mote.World()
        self.bat = pygame.Rect(340, 560, 120, 14)
        self.bat_collider = self.world.add_collider(
            "rect", self.bat.center, size=self.bat.size, kill=True
        )
        self.bricks = [
            (pygame.Rect(12 + 78 * column, 60 + 28 * row, 72, 22), color)
            for row, color in enumerate(COLORS)
            for column in range(10)
        ]
        self.ball = pygame.Vector2(400, 400)
        self.velocity = pygame.Vector2(250, -420)
        self.tail = self.world.play(TAIL, self.ball[:], keep=True, layer=-1)
        self.score = 0

    def update(self, seconds: float, bat_x: int) -> None:
        self.bat.centerx = bat_x
        self.bat_collider.move(self.bat.center)
        self.ball += self.velocity * seconds
        self.tail.move(self.ball[:])
        self.bounce()
        self.world.update(seconds)
        self.score += sum(event.collider == self.bat_collider for event in self.world.events)

    def bounce(self) -> None:
        ball, velocity = self.ball, self.velocity
        if (ball.x < 0 and velocity.x < 0) or (ball.x > WIDTH and velocity.x > 0):
            velocity.x *= -1
        if ball.y < 0:
            velocity.y = abs(velocity.y)
        if velocity.y > 0 and self.bat.inflate(12, 24).collidepoint(ball):
            velocity.y *= -1
            self.world.play(HIT, ball[:], rotation=-90, scale=0.5)
        for brick, color in self.bricks:
            if brick.inflate(6, 6).collidepoint(ball):
                self.bricks.remove((brick, color))
                velocity.y *= -1
                self.world.play(SHARDS, brick.center, params={"main": color})
                self.world.play(HIT, ball[:], scale=0.4)
                break
        if ball.y > HEIGHT:
            self.world.play(MISS, ball[:], scale=0.6)
            ball.update(400, 400)
            velocity.y = -abs(velocity.y)
            self.tail.teleport(ball[:])

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        screen.fill("#0b1020")
        mote.pygame.draw(screen, self.world, layers=(-1, -1))  # the tail, behind the sprites
        for brick, color in self.bricks:
            pygame.draw.rect(screen, color, brick, border_radius=3)
        pygame.draw.rect(screen, "#d0d8e8", self.bat, border_radius=6)
        pygame.draw.circle(screen, "white", self.ball, 7)
        mote.pygame.draw(screen, self.world, layers=(0, 100))
        screen.blit(font.render(str(self.score), True, "white"), (14, 14))


def main() -> None:
    demo_frames = int(sys.argv[2]) if sys.argv[1:2] == ["--demo"] else 0
    pygame.init()
    screen = pygame.display.set_mode((WIDTH, HEIGHT), depth=32)
    font, clock, game = pygame.font.Font(None, 36), pygame.time.Clock(), Game()
    if demo_frames:
        for _ in range(demo_frames):
            game.update(1 / 60, round(game.ball.x))
            game.draw(screen, font)
        pygame.image.save(screen, sys.argv[3])
        print(game.score, "points")
        return
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        game.update(min(clock.tick(60) / 1000, 1 / 30), pygame.mouse.get_pos()[0])
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
