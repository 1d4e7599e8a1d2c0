//! The models that are offered with a MOD or a gauge.

use texeltrace::{Body, limits};

use crate::support::{
    Archive,
    division::{model_of, quad, square},
};

const GAUGE: &str = "[vertices]\na=0,0,0\nb=1,0,1\n[level0]\nlinelist=hull a b\n";

#[test]
fn models_past_the_limit_are_counted_once_however_often_the_gauge_is_named() {
    let count = limits::LISTED_TILES + 3;
    let model = model_of([quad(&square())]).write();
    let mut archive = Archive::of((0..count).map(|nth| (format!("M{nth}.BGF"), model.clone())));
    let mut settings = String::from("[model]\n");
    for line in 0..20_000 {
        settings += &format!("geometry{line}=m{}.bgf\ngauge{line}=tank.gim\n", line % count);
    }
    archive.add("TANK.MOD", settings.into());
    archive.add("TANK.GIM", GAUGE.into());

    for path in ["TANK.MOD", "TANK.GIM"] {
        let (Body::Sheet { models, model_total, .. } | Body::Gauge { models, model_total, .. }) =
            archive.view(path).body
        else {
            panic!("{path} offers no models")
        };
        assert_eq!(models.len(), limits::LISTED_TILES, "{path}");
        assert_eq!(model_total, Some(count), "{path}");
    }
}
