# shellcheck shell=bash disable=SC2154
# Part of ./dev: the Python and C# packages.
