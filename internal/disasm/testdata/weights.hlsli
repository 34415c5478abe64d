static const float Weights[3] = {0.1, -0.0, 1.#INF};

float weigh(float x, uint i) { return x * Weights[i % 3]; }
