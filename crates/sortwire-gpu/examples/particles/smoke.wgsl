// Moves the particles, and lists the visible ones for the sort and the draw.

struct DrawArgs {
    vertex_count: u32,
    instance_count: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(1) var<storage, read_write> depths: array<f32>;
@group(0) @binding(2) var<storage, read_write> indices: array<u32>;
@group(0) @binding(3) var<storage, read_write> draw_args: DrawArgs;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if slot >= arrayLength(&particles) {
        return;
    }
    let particle = advance(particles[slot], slot);
    particles[slot] = particle;

    // The margin keeps a disc whose centre is just off the screen.
    let clip = project(particle.position);
    if particle.life > 0.0 && all(abs(clip.xy) < vec2f(1.1 * clip.w)) {
        let place = atomicAdd(&draw_args.instance_count, 1u);
        depths[place] = clip.w;
        indices[place] = slot;
    }
}

// The rest only makes smoke.

const TAU = 6.2831853;
const BIRTH_CHANCE = 0.1;
const LIFE_IN_FRAMES = 30.0;
const PUFFS_IN_A_RING = 360.0;
const SUN = vec3f(-0.58, 0.76, 0.29);
const COLORS = array(vec3f(1.0, 0.06, 0.12), vec3f(1.0, 0.52, 0.06), vec3f(0.03, 0.5, 1.0));
// Leans the wreath away from the camera.
const TILT = mat3x3f(0.94, 0.342, 0.0, -0.22, 0.604, -0.766, -0.262, 0.72, 0.643);

fn advance(old: Particle, slot: u32) -> Particle {
    var particle = old;
    // All states begin at zero, and the slot sets them apart.
    var state = old.random_state + slot;
    if particle.life > 0.0 {
        particle.life -= 1.0 / LIFE_IN_FRAMES;
        // The wind takes the old ones, so puffs keep their shape and trail wisps.
        particle.position += wind(particle.position) * pow(1.0 - particle.life, 3.0);
    } else if random(&state) < BIRTH_CHANCE {
        particle = spawn(slot % 3, &state);
    }
    particle.random_state = state;
    return particle;
}

// A new particle on one of the round puffs that make up a ring. It is lit once, at birth.
fn spawn(ring: u32, state: ptr<function, u32>) -> Particle {
    let puff = floor(random(state) * PUFFS_IN_A_RING);
    let angle = TAU * puff / PUFFS_IN_A_RING;
    // The three rings wind around each other like the strands of a wreath.
    let twist = 3.0 * angle + TAU * f32(ring) / 3.0;
    let outward = vec3f(cos(angle), sin(angle), 0.0);
    let to_strand = TILT * (cos(twist) * outward + vec3f(0.0, 0.0, sin(twist)));
    let core = 1.3 * TILT * outward + 0.33 * to_strand;

    var puff_state = 1000 * ring + u32(puff);
    let to_puff = 0.12 * direction(&puff_state);
    let puff_radius = mix(0.06, 0.14, random(&puff_state));
    let normal = direction(state);
    let offset = to_puff + puff_radius * normal;

    // Smoke is bright where it faces the sun, and dark deep inside the wreath.
    let sunlit = smoothstep(-0.35, 0.95, dot(normalize(offset) + normal, SUN) / 2.0);
    let exposed = smoothstep(0.1, 0.5, length(0.33 * to_strand + offset));
    let color = COLORS[ring] * (vec3f(0.1, 0.07, 0.16) + 1.35 * sunlit) + 0.3 * pow(sunlit, 4.0);
    return Particle(core + offset, 1.0, color * mix(0.1, 1.0, exposed), 0);
}

// Eddies of two sizes, and an updraught.
fn wind(at: vec3f) -> vec3f {
    let large = sin(5.0 * at.yzx) + cos(4.0 * at.zxy);
    let small = sin(13.0 * at.zxy) + cos(17.0 * at.yzx);
    return 0.008 * large + 0.01 * small + vec3f(0.0, 0.018, 0.0);
}

fn direction(state: ptr<function, u32>) -> vec3f {
    let z = 2.0 * random(state) - 1.0;
    let angle = TAU * random(state);
    return vec3f(sqrt(1.0 - z * z) * vec2f(cos(angle), sin(angle)), z);
}

// From 0 up to 1, by a permuted congruential generator.
fn random(state: ptr<function, u32>) -> f32 {
    *state = *state * 747796405 + 2891336453;
    let word = ((*state >> ((*state >> 28) + 4)) ^ *state) * 277803737;
    return f32(word >> 8) / 0x1p24;
}
