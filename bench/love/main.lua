-- The fountain workload in LÖVE's particle system, which is 2D.
-- It times the update, and speaks as rival_def in ../bench.h says. It has no vortices, buoyancy or turbulence.

local FRAME_SECONDS = 1 / 60
local LONGEST_LIFE = 3

local function newFountain(image, rate)
    local system = love.graphics.newParticleSystem(image, rate * LONGEST_LIFE)
    system:setEmissionRate(rate)
    system:setParticleLifetime(1, LONGEST_LIFE)
    system:setDirection(math.pi / 2)
    system:setSpread(math.rad(40))
    system:setSpeed(4, 6)
    system:setLinearDamping(0.2)
    system:setLinearAcceleration(0, -9.8)
    system:setSizes(0.08, 0.02)
    system:setColors(1, 1, 1, 1, 0.125, 0.376, 1, 0)
    return system
end

local function update(systems, frames, seconds)
    for _ = 1, frames do
        for i = 1, #systems do
            systems[i]:update(seconds)
        end
    end
end

local function time(systems, frames)
    update(systems, 1, FRAME_SECONDS) -- Brings the particles back into the cache.
    local start = os.clock()
    update(systems, frames, FRAME_SECONDS)
    local seconds = os.clock() - start
    local live = 0
    for _, system in ipairs(systems) do
        live = live + system:getCount()
    end
    return seconds * 1e9 / frames / live
end

function love.run()
    local count, rate, workload = io.read("*n", "*n", "*l")
    if workload ~= " fountain" then
        count = 0
    end
    local image = love.graphics.newImage(love.image.newImageData(1, 1))
    local systems = {}
    for i = 1, count do
        systems[i] = newFountain(image, rate)
    end
    update(systems, 40, LONGEST_LIFE / 30) -- Long steps reach steady state sooner.
    for frames in io.stdin:lines("*n") do
        print(count > 0 and time(systems, frames) or 0)
        io.flush()
    end
    return function()
        return 0
    end
end
