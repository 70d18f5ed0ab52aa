"""Plays a batch with a class that was written for one run, by keeping an object for each."""

from collections.abc import Iterator
from typing import Any

from ._plugins import Lessons, Steps


class OneByOne:
    def __init__(self, players: list[Any]) -> None:
        self._players = players
        self._episodes = [0] * len(players)

    def act(self, steps: Steps) -> list[int]:
        return [player.act(*facts) for player, facts in self._each(steps[:4])]

    def action(self, steps: Steps) -> list[int]:
        return [player.action(*facts) for player, facts in self._each(steps[:5])]

    def reward(self, steps: Steps) -> list[float]:
        return [player.reward(*facts) for player, facts in self._each(steps)]

    def learn(self, lessons: Lessons) -> None:
        for run, *lesson in zip(*(column.tolist() for column in lessons), strict=True):
            self._players[run].learn(*lesson)

    def _each(self, columns: tuple[Any, ...]) -> Iterator[tuple[Any, list[Any]]]:
        for run, episode, *facts in zip(*(column.tolist() for column in columns), strict=True):
            if episode != self._episodes[run]:
                self._episodes[run] = episode
                self._players[run].start_episode(episode)
            yield self._players[run], facts
