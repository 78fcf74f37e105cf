/// The parts of a step, in the order that they run. Within one, systems run in plugin order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The pulse: fronts spread and epochs turn.
    Pulse,
    /// What the pulse calls for comes into being.
    Form,
    /// Bodies move through the first half of the step, so that forces meet them in its middle.
    Lead,
    /// Gravity changes velocities.
    Pull,
    /// Other forces change velocities. They add up, so any number of plugins may write bulk state here.
    Push,
    /// Fields are measured for the later stages to read.
    Measure,
    /// Bodies ask for what they need.
    Demand,
    /// Demands are met.
    Supply,
    /// Bodies move through the second half.
    Move,
    /// Bodies that have met are joined.
    Meet,
    /// The outcome is recorded.
    Observe,
}
