// Runs soups on lifelib's tile engine until ten populations in a row, 12 generations apart, are equal.
// It reads one soup a line as RLE, and prints the seconds that running them took and the generations that they ran.
#include <chrono>
#include <iostream>

#include "upattern.h"

#ifdef __AVX512F__
using Universe = apg::upattern<apg::VTile44, 28, 44>;
#else
using Universe = apg::upattern<apg::VTile28, 28, 28>;
#endif

int main(int, char** arguments) {
    const long most_generations = std::stol(arguments[1]), most_cells = std::stol(arguments[2]);
    std::vector<std::vector<apg::bitworld>> soups;
    for (std::string line; std::getline(std::cin, line);) soups.push_back(apg::rle2vec(line));

    long generations = 0;
    const auto started = std::chrono::steady_clock::now();
    for (auto& soup : soups) {
        Universe universe;
        universe.insertPattern(soup);
        int population = -1, equal = 0;
        for (long age = 0; equal < 10 && age < most_generations && population <= most_cells; age += 12) {
            universe.advance(0, 0, 12);
            const int now = universe.totalPopulation();
            equal = now == population ? equal + 1 : 1;
            population = now;
            generations += 12;
        }
    }
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count() << " " << generations;
}
