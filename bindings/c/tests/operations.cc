// Every function that takes options, in every shape and order, against std::stable_sort.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <vector>

#include "check.h"

using std::vector;
using Indices = vector<size_t>;

template <class Key> struct Api;

#define DEFINE_API(T, Key, RealType) \
  template <> struct Api<Key> { \
    using Real = RealType; \
    static constexpr auto name = #T; \
    static constexpr auto sort = sortwire_sort_with_##T; \
    static constexpr auto oblivious_sort = sortwire_oblivious_sort_with_##T; \
    static constexpr auto argsort = sortwire_argsort_##T; \
    static constexpr auto sort_pairs = sortwire_sort_pairs_##T; \
    static constexpr auto top_k = sortwire_top_k_##T; \
    static constexpr auto select_nth = sortwire_select_nth_##T; \
    static constexpr auto median = sortwire_median_##T; \
    static constexpr auto quantiles = sortwire_quantiles_##T; \
    static constexpr auto merge = sortwire_merge_##T; \
  };
FOR_EACH_KEY(DEFINE_API)

// Options that give a shape, and where the keys of each of its lines are.
struct Shape {
  sortwire_options options{};
  size_t n = 0;
  vector<Indices> lines;

  void add_line(size_t first, size_t len, size_t step) {
    lines.emplace_back();
    for (size_t i = 0; i < len; i++) lines.back().push_back(first + i * step);
  }

  void set_offsets(const size_t *offsets) { options.offsets = offsets; }
  void set_offsets(const int32_t *offsets) { options.offsets32 = offsets; }
  void set_offsets(const int64_t *offsets) { options.offsets64 = offsets; }

  static Shape whole(size_t n) {
    Shape shape;
    shape.n = n;
    shape.add_line(0, n, 1);
    return shape;
  }

  static Shape matrix(uint32_t kind, size_t height, size_t width) {
    Shape shape;
    shape.n = height * width;
    shape.options.shape = kind;
    shape.options.width = width;
    if (kind == SORTWIRE_ROWS) {
      for (size_t row = 0; row < height; row++) shape.add_line(row * width, width, 1);
    } else {
      for (size_t column = 0; column < width; column++) shape.add_line(column, height, width);
    }
    return shape;
  }

  template <class Offset, size_t N> static Shape segments(const Offset (&offsets)[N], size_t n) {
    Shape shape;
    shape.n = n;
    shape.options.shape = SORTWIRE_SEGMENTS;
    shape.set_offsets(offsets);
    shape.options.offset_count = N;
    for (size_t i = 1; i < N; i++) shape.add_line(offsets[i - 1], offsets[i] - offsets[i - 1], 1);
    return shape;
  }

  size_t shortest() const {
    size_t len = n;
    for (const Indices &line : lines) len = std::min(len, line.size());
    return len;
  }
};

template <class T> bool same_bits(const vector<T> &a, const vector<T> &b) {
  return a.size() == b.size() && (a.empty() || !memcmp(a.data(), b.data(), a.size() * sizeof(T)));
}

template <class Key> class Case {
public:
  Case(const Shape &shape, uint32_t order, uint32_t threads) : shape(shape), n(shape.n) {
    snprintf(context, sizeof context, "%zu of %s, shape %u, order %u, threads %u", n,
             Api<Key>::name, shape.options.shape, order, threads);
    options = shape.options;
    options.order = order;
    options.threads = threads;
    // There are few values, for the sake of ties. Half have the top bit set, and some are NaN.
    for (size_t i = 0; i < n; i++) {
      Key key = static_cast<Key>(static_cast<int>(random_bits() % 200) - 100);
      keys.push_back(random_bits() % 30 ? key : std::numeric_limits<Key>::quiet_NaN());
    }
    sources.resize(n);
    std::iota(sources.begin(), sources.end(), 0);
    for (const Indices &line : shape.lines) {
      ranks.push_back(argsorted(line, order == SORTWIRE_DESCENDING));
      for (size_t i = 0; i < line.size(); i++) sources[line[i]] = line[ranks.back()[i]];
    }
    for (size_t source : sources) sorted.push_back(keys[source]);
  }

  void check_all() const {
    check_sort(Api<Key>::sort);
    check_argsort();
    for (size_t size : {1, 2, 3, 4, 8, 16, 24}) check_pairs(size);
    for (size_t k : {size_t{0}, shape.shortest() / 3, shape.shortest()}) check_top_k(k);
    if (shape.shortest() > 0) check_select(shape.shortest() / 2);
    if (options.shape == SORTWIRE_WHOLE) {
      check_sort(Api<Key>::oblivious_sort);
      check_merge();
    }
    if (options.order == SORTWIRE_DEFAULT_ORDER) {
      for (uint32_t skip_nan : {0, 1, 256}) check_quantiles(skip_nan);
    }
  }

private:
  using Real = typename Api<Key>::Real;

  const Shape &shape;
  size_t n;
  sortwire_options options;
  vector<Key> keys, sorted;
  // Each line's argsort, and where in `keys` each key of `sorted` comes from.
  vector<Indices> ranks;
  Indices sources;

  static bool precedes(Key a, Key b, bool descending) {
    return !std::isnan(a) && (std::isnan(b) || (descending ? a > b : a < b));
  }

  bool precedes(Key a, Key b) const { return precedes(a, b, options.order == SORTWIRE_DESCENDING); }

  Indices argsorted(const Indices &line, bool descending) const {
    Indices indices(line.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::stable_sort(indices.begin(), indices.end(), [&](size_t a, size_t b) {
      return precedes(keys[line[a]], keys[line[b]], descending);
    });
    return indices;
  }

  void check_sort(sortwire_status (*sort)(Key *, size_t, const sortwire_options *)) const {
    vector<Key> result = keys;
    SUCCEEDS(sort(result.data(), n, &options));
    CHECK(same_bits(result, sorted));
  }

  void check_argsort() const {
    Indices indices(n, SIZE_MAX), expected(n, 0);
    for (size_t line = 0; line < ranks.size(); line++) {
      const Indices &places = shape.lines[line];
      for (size_t i = 0; i < places.size(); i++) expected[places[i]] = ranks[line][i];
    }
    SUCCEEDS(Api<Key>::argsort(keys.data(), n, indices.data(), &options));
    CHECK(indices == expected);
  }

  // The values start at an odd address, since they need no alignment.
  void check_pairs(size_t size) const {
    vector<Key> result = keys;
    vector<uint8_t> values(1 + n * size);
    for (uint8_t &byte : values) byte = static_cast<uint8_t>(random_bits());
    vector<uint8_t> expected = values;
    for (size_t i = 0; i < n; i++) {
      memcpy(&expected[1 + i * size], &values[1 + sources[i] * size], size);
    }
    SUCCEEDS(Api<Key>::sort_pairs(result.data(), n, values.data() + 1, size, &options));
    CHECK(same_bits(result, sorted) && values == expected);
  }

  void check_top_k(size_t k) const {
    size_t lines = shape.lines.size();
    vector<Key> values(lines * k), expected_values = values;
    Indices indices(lines * k), expected_indices = indices;
    for (size_t line = 0; line < lines; line++) {
      Indices best = argsorted(shape.lines[line], options.order != SORTWIRE_ASCENDING);
      for (size_t i = 0; i < k; i++) {
        size_t at = options.shape == SORTWIRE_COLUMNS ? i * lines + line : line * k + i;
        expected_indices[at] = best[i];
        expected_values[at] = keys[shape.lines[line][best[i]]];
      }
    }
    SUCCEEDS(Api<Key>::top_k(keys.data(), n, k, values.data(), indices.data(), &options));
    CHECK(same_bits(values, expected_values) && indices == expected_indices);
  }

  void check_select(size_t nth) const {
    vector<Key> result = keys;
    SUCCEEDS(Api<Key>::select_nth(result.data(), n, nth, &options));
    for (const Indices &line : shape.lines) {
      for (size_t i = 0; i < line.size(); i++) {
        Key key = result[line[i]], pivot = sorted[line[nth]];
        CHECK((i < nth || !precedes(key, pivot)) && (i > nth || !precedes(pivot, key)));
      }
    }
    SUCCEEDS(Api<Key>::sort(result.data(), n, &options));
    CHECK(same_bits(result, sorted));
  }

  void check_merge() const {
    vector<Key> a, b, merged(n);
    for (Key key : sorted) (random_bits() % 3 ? a : b).push_back(key);
    SUCCEEDS(Api<Key>::merge(a.data(), a.size(), b.data(), b.size(), merged.data(), &options));
    CHECK(same_bits(merged, sorted));
  }

  bool is_quantile(Real result, const Indices &line, double quantile, bool skip_nan) const {
    size_t numbers = 0;
    for (size_t at : line) numbers += !std::isnan(sorted[at]);
    if (numbers == 0 || (numbers < line.size() && !skip_nan)) return std::isnan(result);
    double place = quantile * (numbers - 1);
    double low = sorted[line[std::floor(place)]], high = sorted[line[std::ceil(place)]];
    double expected = low + (high - low) * (place - std::floor(place));
    // It is exact but for the largest 64-bit keys, which a double rounds.
    return std::abs(result - expected) <= std::abs(expected) * 1e-15;
  }

  void check_quantiles(uint32_t skip_nan) const {
    sortwire_options skipping = options;
    skipping.skip_nan = skip_nan;
    const double quantiles[] = {0.75, 0, 1};
    size_t lines = shape.lines.size();
    vector<Real> medians(lines), results(3 * lines);
    SUCCEEDS(Api<Key>::median(keys.data(), n, medians.data(), &skipping));
    SUCCEEDS(Api<Key>::quantiles(keys.data(), n, quantiles, 3, results.data(), &skipping));
    for (size_t line = 0; line < lines; line++) {
      CHECK(is_quantile(medians[line], shape.lines[line], 0.5, skip_nan));
      for (size_t i = 0; i < 3; i++) {
        CHECK(is_quantile(results[i * lines + line], shape.lines[line], quantiles[i], skip_nan));
      }
    }
  }
};

template <class Key> void check_small_shapes() {
  static const int32_t with_gaps[] = {2, 2, 3, 40, 40, 700};
  static const int64_t full[] = {0, 9, 12, 300};
  static const size_t native[] = {0, 5, 20};
  const Shape shapes[] = {
      Shape::whole(0), Shape::whole(1), Shape::whole(6), Shape::whole(1001),
      Shape::matrix(SORTWIRE_ROWS, 37, 12), Shape::matrix(SORTWIRE_COLUMNS, 9, 35),
      Shape::segments(with_gaps, 705), Shape::segments(full, 300), Shape::segments(native, 20),
  };
  for (const Shape &shape : shapes) {
    for (uint32_t order : {SORTWIRE_DEFAULT_ORDER, SORTWIRE_ASCENDING, SORTWIRE_DESCENDING}) {
      Case<Key>(shape, order, 0).check_all();
    }
  }
}

int main() {
#define CHECK_SMALL_SHAPES(T, Key, Real) check_small_shapes<Key>();
  FOR_EACH_KEY(CHECK_SMALL_SHAPES)
  Case<float>(Shape::whole(MANY), SORTWIRE_DESCENDING, SORTWIRE_ALL_CORES).check_all();
  const Shape rows = Shape::matrix(SORTWIRE_ROWS, MANY / 100, 100);
  Case<int64_t>(rows, SORTWIRE_DEFAULT_ORDER, 2).check_all();
}
