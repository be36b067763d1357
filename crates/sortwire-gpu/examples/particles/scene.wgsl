// What both shaders know: a particle and the camera.

struct Particle {
    position: vec3f,
    // It falls from 1 to 0. A new buffer is zeroed, so all begin dead.
    life: f32,
    color: vec3f,
    random_state: u32,
}

// The camera looks down the z axis at the origin. Each half of the picture is 5 by 4.
const CAMERA = vec3f(0.0, -0.03, 9.0);
const ZOOM = 5.1 * vec2f(0.8, 1.0);

// To clip space, where w is the depth. There is no depth test, so z may be zero.
fn project(position: vec3f) -> vec4f {
    let view = position - CAMERA;
    return vec4f(view.xy * ZOOM, 0.0, -view.z);
}
