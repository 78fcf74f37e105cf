/// The parts of a step, in the order that they run. Within one, systems run in plugin order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Fronts spread and epochs advance.
    Pulse,
    /// New objects, such as protos, form as a result of the pulse.
    Form,
    /// Bodies move through the first half of the step, so that forces are evaluated at its midpoint.
    Lead,
    /// Gravity changes velocities.
    Pull,
    /// Other forces change velocities. They add up, so any number of plugins may write bulk state here.
    Push,
    /// Fields are measured for the later stages to read.
    Measure,
    /// Bodies request what they need, as wells request gas.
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
