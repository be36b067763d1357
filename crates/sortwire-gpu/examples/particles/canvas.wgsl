// Draws each listed particle as a soft disc that faces the camera.

@group(0) @binding(0) var<storage> particles: array<Particle>;
@group(0) @binding(1) var<storage> indices: array<u32>;

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) corner: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Vertex {
    // Instances are blended in order, so the order of `indices` is the order on the screen.
    let particle = particles[indices[instance]];
    let corner = vec2f(vec2u(index & 1, index >> 1)) * 2.0 - 1.0;
    let radius = mix(0.06, 0.026, particle.life);
    let opacity = 0.5 * particle.life * particle.life;
    let position = project(particle.position + vec3f(corner * radius, 0.0));
    return Vertex(position, corner, vec4f(particle.color, opacity));
}

@fragment
fn fragment(in: Vertex) -> @location(0) vec4f {
    let falloff = saturate(1.0 - dot(in.corner, in.corner));
    return vec4f(in.color.rgb, in.color.a * falloff * falloff);
}
