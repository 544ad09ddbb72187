//! The perspective in which a camera sees a flat board.

pub type Xy = [f64; 2];

/// A 3 by 3 matrix, by rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection(pub [[f64; 3]; 3]);

impl Projection {
    /// The one that takes each corner of `from` to that of `to`. Both must be convex.
    pub fn between(from: [Xy; 4], to: [Xy; 4]) -> Self {
        let (Self(left), Self(right)) = (Self::of_square(to), Self::of_square(from).inverse());
        Self(left.map(|row| [0, 1, 2].map(|column| dot(row, right.map(|it| it[column])))))
    }

    /// From the unit square, as in Heckbert's "Fundamentals of Texture Mapping and Image Warping", 2.2.3.
    fn of_square([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: [Xy; 4]) -> Self {
        let (sum_x, sum_y) = (x0 - x1 + x2 - x3, y0 - y1 + y2 - y3);
        let area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
        let g = (sum_x * (y3 - y2) - (x3 - x2) * sum_y) / area;
        let h = ((x1 - x2) * sum_y - sum_x * (y1 - y2)) / area;
        Self([
            [x1 - x0 + g * x1, x3 - x0 + h * x3, x0],
            [y1 - y0 + g * y1, y3 - y0 + h * y3, y0],
            [g, h, 1.0],
        ])
    }

    pub fn inverse(self) -> Self {
        let [a, b, c] = self.0;
        let columns = [cross(b, c), cross(c, a), cross(a, b)];
        let determinant = dot(a, columns[0]);
        Self([0, 1, 2].map(|row| columns.map(|column| column[row] / determinant)))
    }

    pub fn apply(self, [x, y]: Xy) -> Xy {
        let [x, y, depth] = self.0.map(|row| dot(row, [x, y, 1.0]));
        [x / depth, y / depth]
    }

    /// How far from the camera a point is, in no particular unit.
    pub fn depth(self, [x, y]: Xy) -> f64 {
        dot(self.0[2], [x, y, 1.0])
    }
}

/// Whether the corners run clockwise on a screen, and none is turned inward.
pub fn is_convex(corners: [Xy; 4]) -> bool {
    (0..4).all(|first| {
        let [[ax, ay], [bx, by], [cx, cy]] = [0, 1, 2].map(|step| corners[(first + step) % 4]);
        (bx - ax) * (cy - by) > (by - ay) * (cx - bx)
    })
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}
