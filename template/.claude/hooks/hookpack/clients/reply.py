from .record import Client

send = Client().reply
