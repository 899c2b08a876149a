"""Measures sound. Samples are rows of left and right, from -1 to 1."""

import wave

import numpy as np

from genshin_weather.core.sound.spectra import RATE


def read_wav(path):
    with wave.open(str(path)) as wav:
        assert (wav.getnchannels(), wav.getsampwidth(), wav.getframerate()) == (2, 2, RATE)
        return np.frombuffer(wav.readframes(wav.getnframes()), np.int16).reshape(-1, 2) / 32767


def between(samples, start, stop):
    return samples[round(start * RATE) : round(stop * RATE)]


def rms(samples, low=0, high=RATE):
    """The loudness of what lies between two frequencies."""
    spectrum, hertz = np.fft.rfft(samples, axis=0), np.fft.rfftfreq(len(samples), 1 / RATE)
    spectrum[(hertz < low) | (hertz > high)] = 0
    return np.sqrt(np.square(np.fft.irfft(spectrum, axis=0)).mean())


def onset(samples):
    """The second at which the sound first reaches a tenth of its peak."""
    level = np.abs(samples).max(axis=1)
    return np.argmax(level > 0.1 * level.max()) / RATE


def likeness(a, b):
    """The best correlation of two sounds' left sides, and the seconds by which `a` then comes after `b`."""
    a, b, size = a[:, 0], b[:, 0], len(a) + len(b)
    scores = np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size).conj(), size)
    best = np.argmax(scores)
    return scores[best] / np.sqrt((a @ a) * (b @ b)), (best if best < len(a) else best - size) / RATE
