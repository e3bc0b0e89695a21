#include "experiment/hunt/shrink.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "experiment/hunt/unusual_values.h"

namespace fairroll {
namespace {

constexpr int parameter_halvings = 12;

bool fails_alike(const Trial& trial, const Trial& model) {
    return trial.breach && model.breach && trial.breach->kind == model.breach->kind &&
           trial.breach->place == model.breach->place;
}

class Shrinker {
public:
    Shrinker(Trials& trials, const Trial& failure, Effort effort)
        : trials_(trials), end_(trials.after(effort)), best_{failure, {}} {
        best_.unusual.resize(failure.tape.size());
        std::iota(best_.unusual.begin(), best_.unusual.end(), 0);
    }

    const ShrunkFailure& best() const { return best_; }

    // Replaces ever smaller groups of unusual draws by honest ones.
    void make_honest() {
        for (std::size_t group = std::bit_ceil(best_.unusual.size()); group > 0; group /= 2)
            for (std::size_t at = 0; at < best_.unusual.size() && trials_.within(end_);)
                if (!try_honest(at, std::min(group, best_.unusual.size() - at))) at += group;
    }

    // Cuts out stretches of draws, which brings the failure forward.
    void shorten() {
        for (std::size_t cut = std::bit_floor(best_.trial.tape.size()); cut > 0; cut /= 2)
            for (std::size_t at = 0; at + cut < best_.trial.tape.size() && trials_.within(end_);)
                if (!try_cut(at, cut)) at += cut;
    }

    void make_plain() {
        for (std::size_t at = 0; at < best_.unusual.size() && trials_.within(end_); ++at) {
            const std::size_t index = best_.unusual[at];
            const DrawRange range = best_.trial.ranges[index];
            for (const std::uint64_t value : landmark_values(range)) {
                Tape tape = best_.trial.tape;
                tape[index] = position_of(value, range.top);
                if (accept(tape, best_.unusual)) break;
            }
        }
    }

    // Honest draws that happen to be needed are not ordinary: a coin that falls right, say.
    // So the unusual ones must fail under fresh honest draws too, or more are marked.
    void mark_lucky_draws() {
        constexpr int tries = 8;
        for (std::size_t index = 0; index < best_.trial.tape.size(); ++index) {
            const auto place = std::ranges::lower_bound(best_.unusual, index);
            if (place != best_.unusual.end() && *place == index) continue;
            const bool near_unusual = (place != best_.unusual.end() && *place == index + 1) ||
                                      (place != best_.unusual.begin() && *(place - 1) + 1 == index);
            if (!near_unusual && best_.trial.tape.size() > 64) continue;
            Tape tape = best_.trial.tape;
            int passes = 0;
            for (int i = 0; i < tries && trials_.within(end_); ++i) {
                tape[index] = trials_.random().next();
                passes += fails_alike(trials_.replay(tape), best_.trial) ? 0 : 1;
            }
            if (passes >= tries - 1) best_.unusual.insert(place, index);
        }
    }

private:
    bool try_honest(std::size_t at, std::size_t count) {
        Tape tape = best_.trial.tape;
        std::vector<std::size_t> unusual = best_.unusual;
        for (std::size_t i = at; i < at + count; ++i) tape[unusual[i]] = trials_.random().next();
        unusual.erase(unusual.begin() + at, unusual.begin() + at + count);
        return accept(tape, std::move(unusual));
    }

    bool try_cut(std::size_t at, std::size_t count) {
        Tape tape = best_.trial.tape;
        tape.erase(tape.begin() + at, tape.begin() + at + count);
        std::vector<std::size_t> unusual;
        for (const std::size_t index : best_.unusual)
            if (index < at || index >= at + count)
                unusual.push_back(index < at ? index : index - count);
        const Trial& trial = trials_.replay(tape);
        if (!fails_alike(trial, best_.trial) || trial.tape.size() > tape.size()) return false;
        keep(trial, std::move(unusual));
        return true;
    }

    bool accept(const Tape& tape, std::vector<std::size_t> unusual) {
        const Trial& trial = trials_.replay(tape);
        if (!fails_alike(trial, best_.trial)) return false;
        keep(trial, std::move(unusual));
        return true;
    }

    void keep(const Trial& trial, std::vector<std::size_t> unusual) {
        std::erase_if(unusual, [&](std::size_t index) { return index >= trial.tape.size(); });
        best_ = {trial, std::move(unusual)};
    }

    Trials& trials_;
    Effort end_;
    ShrunkFailure best_;
};

}  // namespace

ShrunkFailure shrink_failure(Trials& trials, const Trial& failure, Effort effort) {
    Shrinker shrinker(trials, failure, effort);
    shrinker.make_honest();
    shrinker.mark_lucky_draws();
    return shrinker.best();
}

ShrunkFailure shrink_for_report(Trials& trials, const Trial& failure, Effort effort) {
    Shrinker shrinker(trials, failure, effort);
    for (std::size_t before = failure.tape.size() + 1; shrinker.best().unusual.size() < before;) {
        before = shrinker.best().unusual.size();
        shrinker.make_honest();
        shrinker.shorten();
        shrinker.make_plain();
    }
    shrinker.mark_lucky_draws();
    return shrinker.best();
}

Witness shrink_parameters(Trials& trials, Witness witness, const Parameters& usual,
                          const std::vector<DeclaredParameter>& declared, Effort effort) {
    const Effort end = trials.after(effort);
    const auto try_value = [&](const std::string& name, double value) {
        Parameters moved = witness.parameters;
        moved[name] = value;
        trials.set_parameters(moved);
        const Trial& trial = trials.replay(witness.trial.tape);
        if (!fails_alike(trial, witness.trial)) return false;
        witness = {std::move(moved), trial};
        return true;
    };
    for (const DeclaredParameter& parameter : declared)
        if (trials.within(end)) try_value(parameter.name, usual.at(parameter.name));
    for (const DeclaredParameter& parameter : declared) {
        double passing = usual.at(parameter.name);
        for (int i = 0; i < parameter_halvings && trials.within(end); ++i) {
            const double failing = witness.parameters.at(parameter.name);
            const double middle = std::midpoint(passing, failing);
            const double value = parameter.integer ? std::round(middle) : middle;
            if (value == failing || value == passing) break;
            if (!try_value(parameter.name, value)) passing = value;
        }
    }
    trials.set_parameters(witness.parameters);
    return witness;
}

ValueSpan failing_values(Trials& trials, const Trial& failure, std::size_t index) {
    const std::uint64_t top = failure.ranges[index].top;
    const std::uint64_t own = value_at(failure.tape[index], top);
    Tape tape = failure.tape;
    const auto fails_with = [&](std::uint64_t value) {
        tape[index] = position_of(value, top);
        return fails_alike(trials.replay(tape), failure);
    };
    // Steps grow by a factor that is no power of two, so as not to leap along a comb of values.
    const auto reach = [&](std::uint64_t room, const auto& moved) {
        std::uint64_t failing = 0;
        std::uint64_t next = std::min<std::uint64_t>(1, room);
        while (next > failing && fails_with(moved(next))) {
            failing = next;
            next += std::min(next / 2 + 1, room - next);
        }
        while (next - failing > 1) {
            const std::uint64_t middle = std::midpoint(failing, next);
            (fails_with(moved(middle)) ? failing : next) = middle;
        }
        return moved(failing);
    };
    return {reach(own, [own](std::uint64_t step) { return own - step; }),
            reach(top - own, [own](std::uint64_t step) { return own + step; })};
}

}  // namespace fairroll
