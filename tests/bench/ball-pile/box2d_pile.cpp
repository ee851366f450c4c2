#include "box2d_pile.hpp"

#include <box2d/box2d.h>

using namespace bouncy;

namespace {

// Box2D is tuned for bodies of 0.1 m and more, which move less than 2 m a step. This gives it both.
constexpr double metresPerUnit = 0.05;

b2Vec2 inMetres(Vec2 units) {
    return {static_cast<float>(units.x * metresPerUnit), static_cast<float>(units.y * metresPerUnit)};
}

/// Thick, since continuous collision is off.
void addWalls(b2World& world, const Box& walls) {
    const b2BodyDef fixed;
    b2Body* body = world.CreateBody(&fixed);
    const b2Vec2 half = inMetres(Vec2{walls.width(), walls.height()} * 0.5);
    for (const Vec2 side : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}}) {
        b2PolygonShape slab;
        const Vec2 centre = walls.centre() + Vec2{side.x * walls.width(), side.y * walls.height()};
        slab.SetAsBox(half.x * (side.x == 0 ? 3.0F : 1.0F), half.y, inMetres(centre), 0);
        body->CreateFixture(&slab, 0);
    }
}

} // namespace

Box2dPile::Box2dPile(const World& original) {
    const Laws& laws = original.laws();
    const std::vector<const Body*> bodies = original.bodies();
    const Vec2 fall = laws.fall(bodies.front()->weight);
    world_ = std::make_unique<b2World>(inMetres(fall * (stepsPerSecond * stepsPerSecond)));
    world_->SetContinuousPhysics(false);
    addWalls(*world_, laws.walls);
    for (const Body* body : bodies) {
        b2BodyDef ball;
        ball.type = b2_dynamicBody;
        ball.position = inMetres(body->position);
        ball.linearDamping = static_cast<float>(laws.airDrag);
        ball.fixedRotation = true;
        b2CircleShape circle;
        circle.m_radius = static_cast<float>(body->shape.radius * metresPerUnit);
        b2FixtureDef fixture;
        fixture.shape = &circle;
        fixture.density = static_cast<float>(body->weight);
        fixture.friction = 0;
        fixture.restitution = static_cast<float>(body->bounciness);
        fixture.restitutionThreshold =
            static_cast<float>(stepsPerSecond * metresPerUnit); // a unit a step, as ours
        world_->CreateBody(&ball)->CreateFixture(&fixture);
    }
}

Box2dPile::~Box2dPile() = default;

// 8 velocity and 3 position iterations, the usual counts.
void Box2dPile::step() { world_->Step(1.0F / stepsPerSecond, 8, 3); }

std::vector<Disc> Box2dPile::discs() const {
    std::vector<Disc> discs;
    for (const b2Body* body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->GetType() == b2_dynamicBody) {
            const Vec2 metres{body->GetPosition().x, body->GetPosition().y};
            discs.push_back(
                {metres * (1 / metresPerUnit), body->GetFixtureList()->GetShape()->m_radius / metresPerUnit});
        }
    }
    return discs;
}
