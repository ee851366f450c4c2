// The baseline: a copy of one of our worlds, in Box2D.
#pragma once

#include "engine/world.hpp"

class b2World;

class Box2dPile {
public:
    explicit Box2dPile(const bouncy::World& original);
    ~Box2dPile();

    void step();
    /// In our units.
    std::vector<bouncy::Disc> discs() const;

private:
    std::unique_ptr<b2World> world_;
};
