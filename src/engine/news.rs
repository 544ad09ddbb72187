//! A game's own event type, gathered from those of its chapters.

/// Declares `News`, with a variant for each chapter's news. Each of those has a method
/// `narrate(&self, &Scenario) -> (Tone, Prose)`.
#[macro_export]
macro_rules! news {
    ($scenario:ty; $($chapter:ident($news:ty),)*) => {
        /// Something that happened, as facts. Each chapter puts its own into words.
        #[derive(Clone, Debug)]
        pub enum News {
            $($chapter($news),)*
        }

        $(impl From<$news> for News {
            fn from(news: $news) -> Self {
                Self::$chapter(news)
            }
        })*

        impl News {
            pub fn narrate(&self, scenario: &$scenario) -> ($crate::engine::Tone, $crate::engine::Prose) {
                match self {
                    $(Self::$chapter(news) => news.narrate(scenario),)*
                }
            }
        }
    };
}
