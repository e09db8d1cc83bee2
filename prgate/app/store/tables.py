from prgate.app.store.cards import Cards
from prgate.app.store.checks import Checks
from prgate.app.store.database import Database
from prgate.app.store.deliveries import Deliveries
from prgate.app.store.record import Record
from prgate.app.store.repositories import Repositories
from prgate.app.store.workers import Workers


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.cards = Cards(database)
        self.checks = Checks(database)
        self.deliveries = Deliveries(database)
        self.record = Record(database)
        self.repositories = Repositories(database)
        self.workers = Workers(database)
